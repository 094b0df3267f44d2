"""The pages: their views, templates, styles and ES modules."""
