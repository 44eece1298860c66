"""The course's exercises and quizzes: one module per notebook, named `nbNN_topic`.

Every module-level `Exercise` and `Quiz` is found by itself, in the order of its module.
"""
