"""The lab engine and the course's style. It knows nothing of machine learning.

Import from the modules: `lab` (Lab, figure), `controls`, `handles` and `style`. This file stays
empty so that a quiz, which needs only `output`, does not load matplotlib.
"""
