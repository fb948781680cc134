// Package curate holds every edit that the expert can make, each as a concept.Plan that says what it did.
//
// A plan runs later than it is made, off the screen's goroutine and on the tree as it then is. So it
// may do work that grows with the corpus, and must read only what is immutable.
package curate
