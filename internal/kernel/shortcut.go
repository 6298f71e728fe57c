//isomath:kernel

package kernel

// Shortcut returns cond. As the whole condition of an if statement, it marks an
// early return whose result the code after it gives too, so that vector code can do without it.
func Shortcut(cond bool) bool { return cond }
