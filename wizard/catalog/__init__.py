"""What the vendors document, as data, and its loader."""

from wizard.catalog.loader import find_format, formats, product, products

__all__ = ["find_format", "formats", "product", "products"]
