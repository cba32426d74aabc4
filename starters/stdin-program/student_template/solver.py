"""Read a maze from standard input, and print the fewest moves to each cell. See the task."""


def main():
    raise NotImplementedError


if __name__ == "__main__":
    main()
