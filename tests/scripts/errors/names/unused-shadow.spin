let k = 0
repeat 3 {
  shift right by k
  let k = k + 1
}
