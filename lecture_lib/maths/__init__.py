"""What the course teaches, written out in numpy. Nothing here draws or displays.

======== ==========================================================
Lectures Modules
======== ==========================================================
01       associations, reinforcement
02-04    regression, features, least_squares
05-06    polynomial, model_size, regularization
07-08    rectangles, maximal_rectangles, least_error, points, vc
09       learner, losses, optimizers, optimum
10       pipeline, selection
all      arguments (checks input), solvers (the numerical methods)
======== ==========================================================
"""
