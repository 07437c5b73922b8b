housing:
  catalogue: housing
