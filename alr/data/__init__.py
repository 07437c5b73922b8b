"""Data sets, users' tables, encoding and scaling."""
