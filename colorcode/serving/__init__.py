"""Open the notebooks: as apps for one player or a room, or in JupyterLab."""

from colorcode.serving.launch import lab, serve

__all__ = ["lab", "serve"]
