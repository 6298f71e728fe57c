package catalogue

// exact lists the operations whose results are exact or exactly rounded.
var exact = []Function{}
