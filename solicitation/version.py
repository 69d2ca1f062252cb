"""A number that changes when a file would be read differently, so that stored readings are made again."""

import zlib

from solicitation.model.reader import SHIPPED

CODE_VERSION = 14  # raise it with a change of the code; VERSION follows the shipped weights by itself
VERSION = zlib.crc32(SHIPPED.read_bytes(), CODE_VERSION) % 2**31
