wine_red:
  catalogue: wine_red
