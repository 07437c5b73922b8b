wine_white:
  catalogue: wine_white
