"""`python -m ludion`."""

from ludion.cli import main

if __name__ == "__main__":
    main()
