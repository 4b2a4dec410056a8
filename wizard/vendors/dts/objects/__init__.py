"""The object list, DbList: which databases, tables and columns a task copies."""
