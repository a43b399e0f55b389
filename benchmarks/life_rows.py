"""What the Life benchmarks share: choosing rows on the command line, and judging a figure."""

import argparse


class Options(argparse.Namespace):
    def wants(self, name):
        """Whether a row was asked for, by a part of its name or by naming none."""
        return not self.rows or any(part in name for part in self.rows)


def read_options(description, **defaults):
    """Read `[ROW ...]`, and an option for each default, whose type it has."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rows", nargs="*", metavar="ROW")
    for name, default in defaults.items():
        parser.add_argument(f"--{name}", type=type(default), default=default, metavar="N")
    return parser.parse_args(namespace=Options())


def verdict(met):
    return "ok" if met else "MISSED"
