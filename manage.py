#!/usr/bin/env python3
from kerflip_api.cli import main

if __name__ == "__main__":
    main()
