package catalogue

// densities lists the shapes of package pdf.
var densities = []Function{}

// Steps lists the kernels that hand-written code builds on. They are compiled, but are not functions for users.
var Steps = []Function{}
