cps:
  catalogue: cps
