auto_mpg:
  catalogue: auto_mpg
