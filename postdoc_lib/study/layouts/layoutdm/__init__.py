"""A compact LayoutDM (Inoue et al. 2023): discrete diffusion over the boxes of a page."""
