"""Figures: each function takes data and returns a plotly `Figure`."""

from colorcode.figures.clues import bits_chart, heatmap, partition_chart

__all__ = ["bits_chart", "heatmap", "partition_chart"]
