# A printed row never ends in a space.
grid [["a", ""], ["", "b"], ["c", " "]]
