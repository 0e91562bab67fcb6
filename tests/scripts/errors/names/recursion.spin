def spiral(n) { for i in 1..2 { spiral(n - 1) } }
spiral(3)
