"""The one matplotlib painter, behind every plot, GIF and window."""
