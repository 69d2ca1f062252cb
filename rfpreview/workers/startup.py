"""Imported first in each of a worker's processes. One that is spawned, as on macOS, has to set itself up."""

import django
from django.apps import apps

from documents import memory

if not apps.ready:
    memory.tune()
    django.setup()
