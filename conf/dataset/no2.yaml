no2:
  catalogue: no2
