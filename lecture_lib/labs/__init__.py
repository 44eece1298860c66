"""What each lab draws: one module or package per notebook."""
