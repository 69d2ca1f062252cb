#!/usr/bin/env python3
from rfpreview.cli import main

if __name__ == "__main__":
    main()
