vam_arousal:
  catalogue: vam_arousal
