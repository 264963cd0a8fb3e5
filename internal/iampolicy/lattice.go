package iampolicy

func lattice(n Needs) []Statement {
	return only(n.Enabled("lattice"), allow("Lattice", "vpc-lattice", "*").and("acm", "ListCertificates"))
}
