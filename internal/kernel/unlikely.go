//isomath:kernel

package kernel

// Unlikely returns cond. As the whole condition of an if statement, it marks a branch that
// few arguments take. The others pay only for the test, and vector code runs any other arm always.
func Unlikely(cond bool) bool { return cond }
