ee_cooling:
  catalogue: ee_cooling
