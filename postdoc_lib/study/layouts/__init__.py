"""The layout study: the paper's template, LayoutDM and the authors' posters, beside ours."""
