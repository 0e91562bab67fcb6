grid {
  # . #
  . . #
}
