"""How each language writes dates and numbers, where Django's own way is not ours."""
