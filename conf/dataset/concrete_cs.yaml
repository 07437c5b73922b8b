concrete_cs:
  catalogue: concrete_cs
