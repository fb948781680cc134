package suggest

var kn = func(_ string, d float32) float32 { return d }
