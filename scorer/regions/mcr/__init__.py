"""Chinese Official (MCR) 国标麻将."""
