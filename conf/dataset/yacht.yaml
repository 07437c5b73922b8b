yacht:
  catalogue: yacht
