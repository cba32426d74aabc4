"""`peek` takes the top item off. It should leave the stack as it was."""


class Stack:
    def __init__(self):
        self.items = []

    def push(self, item):
        self.items.append(item)

    def pop(self):
        return self.items.pop()

    def peek(self):
        return self.items.pop()

    def is_empty(self):
        return len(self.items) == 0
