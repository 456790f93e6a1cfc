"""Documents paired with what their authors made of them. One module for each data set."""
