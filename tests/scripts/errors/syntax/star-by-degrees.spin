rotate star by 45
