"""All your stacks share one list. Make a new list for each, inside `__init__`, not in the class
body or as a default argument."""


class Stack:
    items = []

    def push(self, item):
        self.items.append(item)

    def pop(self):
        return self.items.pop()

    def peek(self):
        return self.items[-1]

    def is_empty(self):
        return len(self.items) == 0
