// LZMA's `lc`, `lp`, `pb` and size of dictionary. `pack` includes this too.
(3, 0, 0, 1 << 22)
