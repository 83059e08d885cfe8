#error "aivsim does not support cooperative_groups"
