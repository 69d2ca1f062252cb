"""Sizes past which a file is refused. All are well above what bid teams receive."""

MEGABYTE = 1024 * 1024
MAX_BYTES = 200 * MEGABYTE
MAX_PAGES = 3000
MAX_TEXT_BYTES = 20 * MEGABYTE  # plain text and Markdown: twice what MAX_PAGES hold
MAX_CELLS = 2_000_000  # of a workbook
MAX_MEMBERS = 500  # files in a ZIP, those of inner ZIPs included
MAX_PARTS = 10_000  # parts of a Word or Excel file
MAX_UNPACKED_BYTES = 1024 * MEGABYTE
MAX_XML_BYTES = 100 * MEGABYTE  # markup in a Word or Excel file, which takes ten times that in memory
MAX_NESTING = 3  # ZIPs within ZIPs, the outer one included
