repeat -1 { turn }
