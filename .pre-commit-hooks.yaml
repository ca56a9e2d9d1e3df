- id: keymaze-check
  name: keymaze check
  description: Proves that each level can be won and cannot trap its player
  language: rust
  entry: keymaze check
  args: [levels]
  # A changed legend or a deleted tileset can break a level that the commit does not touch.
  pass_filenames: false
  always_run: true
