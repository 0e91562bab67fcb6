def spiral(n) { spiral(n - 1) }
