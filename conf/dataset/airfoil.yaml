airfoil:
  catalogue: airfoil
