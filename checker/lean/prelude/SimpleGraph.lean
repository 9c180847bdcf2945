-- Simple graphs. What lists the vertices, as a distance does, is known on finite types only.

private def Sym2.Mem (z : Sym2 α) (x : α) : Prop := x = z.representative.1 ∨ x = z.representative.2

def Sym2.IsDiag (z : Sym2 α) : Prop := z.representative.1 = z.representative.2

def Sym2.map (f : α → β) (z : Sym2 α) : Sym2 β := Sym2.mk (f z.representative.1) (f z.representative.2)

def Sym2.toFinset (z : Sym2 α) : Finset α := {z.representative.1, z.representative.2}

protected def Finset.sym2 (s : Finset α) : Finset (Sym2 α) := (s ×ˢ s).image fun e => Sym2.mk e.1 e.2

structure SimpleGraph (V : Type) where
  Adj : V → V → Prop
  symm : ∀ a b, Adj a b → Adj b a := by aesop
  loopless : ∀ a, ¬Adj a a := by aesop

private def SimpleGraph.of (r : V → V → Prop) : SimpleGraph V := ⟨r, sorry, sorry⟩

def SimpleGraph.fromRel (r : V → V → Prop) : SimpleGraph V :=
  SimpleGraph.of fun a b => a ≠ b ∧ (r a b ∨ r b a)

def SimpleGraph.fromEdgeSet (s : Set (Sym2 V)) : SimpleGraph V :=
  SimpleGraph.of fun a b => a ≠ b ∧ Sym2.mk a b ∈ s

-- The lattice of graphs.

private def SimpleGraph.top {V : Type} : SimpleGraph V := SimpleGraph.of fun a b => a ≠ b

private def SimpleGraph.bot {V : Type} : SimpleGraph V := SimpleGraph.of fun _ _ => False

private def SimpleGraph.le (G H : SimpleGraph V) : Prop := ∀ a b, G.Adj a b → H.Adj a b

private def SimpleGraph.lt (G H : SimpleGraph V) : Prop := G ≤ H ∧ ¬H ≤ G

private def SimpleGraph.max (G H : SimpleGraph V) : SimpleGraph V :=
  SimpleGraph.of fun a b => G.Adj a b ∨ H.Adj a b

private def SimpleGraph.min (G H : SimpleGraph V) : SimpleGraph V :=
  SimpleGraph.of fun a b => G.Adj a b ∧ H.Adj a b

private def SimpleGraph.compl (G : SimpleGraph V) : SimpleGraph V :=
  SimpleGraph.of fun a b => a ≠ b ∧ ¬G.Adj a b

private def SimpleGraph.sdiff (G H : SimpleGraph V) : SimpleGraph V :=
  SimpleGraph.of fun a b => G.Adj a b ∧ ¬H.Adj a b

private def «iSup@SimpleGraph» {ι V : Type} (G : ι → SimpleGraph V) : SimpleGraph V :=
  SimpleGraph.of fun a b => ∃ i, (G i).Adj a b

-- Graphs that have names, and graphs made from others.

def SimpleGraph.completeGraph (V : Type) : SimpleGraph V := ⊤

def SimpleGraph.emptyGraph (V : Type) : SimpleGraph V := ⊥

def completeBipartiteGraph (V W : Type) : SimpleGraph (Sum V W) :=
  SimpleGraph.of fun a b => a.isLeft ≠ b.isLeft

def SimpleGraph.pathGraph (n : Nat) : SimpleGraph (Fin n) :=
  SimpleGraph.fromRel fun a b => a.val + 1 = b.val

def SimpleGraph.cycleGraph (n : Nat) : SimpleGraph (Fin n) :=
  SimpleGraph.fromRel fun a b => (a.val + 1) % n = b.val

def SimpleGraph.turanGraph (n r : Nat) : SimpleGraph (Fin n) :=
  SimpleGraph.of fun a b => a.val % r ≠ b.val % r

protected def SimpleGraph.comap (f : V → W) (G : SimpleGraph W) : SimpleGraph V :=
  SimpleGraph.of fun a b => G.Adj (f a) (f b)

protected def SimpleGraph.map (f : V → W) (G : SimpleGraph V) : SimpleGraph W :=
  SimpleGraph.of fun c d => c ≠ d ∧ ∃ a, f a = c ∧ ∃ b, f b = d ∧ G.Adj a b

def SimpleGraph.induce (s : Set V) (G : SimpleGraph V) : SimpleGraph s := G.comap fun a => a.val

def SimpleGraph.edge (s t : V) : SimpleGraph V := SimpleGraph.fromEdgeSet {Sym2.mk s t}

def SimpleGraph.boxProd (G : SimpleGraph α) (H : SimpleGraph β) : SimpleGraph (α × β) :=
  SimpleGraph.of fun x y => G.Adj x.1 y.1 ∧ x.2 = y.2 ∨ H.Adj x.2 y.2 ∧ x.1 = y.1

def SimpleGraph.deleteEdges (G : SimpleGraph V) (s : Set (Sym2 V)) : SimpleGraph V :=
  G \ SimpleGraph.fromEdgeSet s

def SimpleGraph.adjMatrix {V : Type} (α : Type) (G : SimpleGraph V) : Matrix V V α :=
  Matrix.of fun a b => if G.Adj a b then 1 else 0

-- Edges and degrees.

def SimpleGraph.edgeSet (G : SimpleGraph V) : Set (Sym2 V) :=
  {e | G.Adj e.representative.1 e.representative.2}

def SimpleGraph.edgeFinset (G : SimpleGraph V) : Finset (Sym2 V) := G.edgeSet.toFinset

def SimpleGraph.incidenceSet (G : SimpleGraph V) (v : V) : Set (Sym2 V) := {e | e ∈ G.edgeSet ∧ v ∈ e}

def SimpleGraph.incidenceFinset (G : SimpleGraph V) (v : V) : Finset (Sym2 V) :=
  (G.neighborFinset v).image fun w => Sym2.mk v w

def SimpleGraph.support (G : SimpleGraph V) : Set V := {a | ∃ b, G.Adj a b}

def SimpleGraph.neighborSet (G : SimpleGraph V) (v : V) : Set V := {w | G.Adj v w}

def SimpleGraph.neighborFinset (G : SimpleGraph V) (v : V) : Finset V := (G.neighborSet v).toFinset

def SimpleGraph.commonNeighbors (G : SimpleGraph V) (v w : V) : Set V :=
  G.neighborSet v ∩ G.neighborSet w

def SimpleGraph.degree (G : SimpleGraph V) (v : V) : Nat := (G.neighborFinset v).card

def SimpleGraph.IsRegularOfDegree (G : SimpleGraph V) (d : Nat) : Prop := ∀ v, G.degree v = d

def SimpleGraph.IsSRGWith (G : SimpleGraph V) (n k ℓ μ : Nat) : Prop :=
  Fintype.card V = n ∧ G.IsRegularOfDegree k ∧
    ∀ v w, v ≠ w → (G.neighborFinset v ∩ G.neighborFinset w).card = if G.Adj v w then ℓ else μ

def SimpleGraph.minDegree (G : SimpleGraph V) : Nat := WithTop.untopD 0 (Finset.univ.image G.degree).min

def SimpleGraph.maxDegree (G : SimpleGraph V) : Nat := Finset.univ.sup G.degree

-- Cliques, covers and colourings.

def SimpleGraph.IsClique (G : SimpleGraph α) (s : Set α) : Prop := ∀ a ∈ s, ∀ b ∈ s, a ≠ b → G.Adj a b

def SimpleGraph.IsNClique (G : SimpleGraph α) (n : Nat) (s : Finset α) : Prop :=
  s.card = n ∧ G.IsClique s

def SimpleGraph.CliqueFree (G : SimpleGraph α) (n : Nat) : Prop := ∀ s, ¬G.IsNClique n s

def SimpleGraph.CliqueFreeOn (G : SimpleGraph α) (s : Set α) (n : Nat) : Prop :=
  ∀ t : Finset α, (∀ a ∈ t, a ∈ s) → ¬G.IsNClique n t

def SimpleGraph.cliqueSet (G : SimpleGraph α) (n : Nat) : Set (Finset α) := {s | G.IsNClique n s}

def SimpleGraph.cliqueFinset (G : SimpleGraph α) (n : Nat) : Finset (Finset α) :=
  Finset.univ.filter (G.IsNClique n)

/-- The size of the largest clique among these vertices, by cases on whether it has the first. -/
private def SimpleGraph.largestClique (G : SimpleGraph α) (among : List α) : Nat :=
  match among with
  | [] => 0
  | a :: rest =>
    Max.max (SimpleGraph.largestClique G (rest.filter fun b => decide (G.Adj a b)) + 1)
      (SimpleGraph.largestClique G rest)

/-- All the vertices. The `filter` keeps each, and only makes the solvers decline the term at once. -/
private def SimpleGraph.vertices (V : Type) : List V :=
  (Finset.univ.filter fun v : V => ∃ w, v = w).val.representative

def SimpleGraph.cliqueNum (G : SimpleGraph α) : Nat := G.largestClique (SimpleGraph.vertices α)

def SimpleGraph.IsIndepSet (G : SimpleGraph α) (s : Set α) : Prop := Gᶜ.IsClique s

def SimpleGraph.IsNIndepSet (G : SimpleGraph α) (n : Nat) (s : Finset α) : Prop := Gᶜ.IsNClique n s

def SimpleGraph.IndepSetFree (G : SimpleGraph α) (n : Nat) : Prop := Gᶜ.CliqueFree n

def SimpleGraph.indepNum (G : SimpleGraph α) : Nat := Gᶜ.cliqueNum

def SimpleGraph.IsVertexCover (G : SimpleGraph V) (c : Set V) : Prop :=
  ∀ a b, G.Adj a b → a ∈ c ∨ b ∈ c

inductive SimpleGraph.Coloring {V : Type} (G : SimpleGraph V) (α : Type) where
  | mk (color : V → α) (valid : ∀ a b, G.Adj a b → color a ≠ color b)

private def SimpleGraph.Coloring.coeFn {G : SimpleGraph V} (C : G.Coloring α) : V → α :=
  match C with
  | .mk color _ => color

def SimpleGraph.Colorable (G : SimpleGraph V) (n : Nat) : Prop :=
  ∃ color : V → Fin n, ∀ a b, G.Adj a b → color a ≠ color b

def SimpleGraph.IsBipartite (G : SimpleGraph V) : Prop := G.Colorable 2

def SimpleGraph.IsBipartiteWith (G : SimpleGraph V) (s t : Set V) : Prop :=
  Disjoint s t ∧ ∀ a b, G.Adj a b → a ∈ s ∧ b ∈ t ∨ a ∈ t ∧ b ∈ s

/-- A finite graph has a colouring, with one colour for each vertex. -/
def SimpleGraph.chromaticNumber (G : SimpleGraph V) : ENat :=
  ((List.range ((SimpleGraph.vertices V).length + 1)).find? fun n => decide (G.Colorable n)).elim ⊤
    WithTop.some

def SimpleGraph.IsContained (A : SimpleGraph α) (B : SimpleGraph β) : Prop :=
  ∃ f : α → β, ∀ a b, a ≠ b → f a ≠ f b ∧ (A.Adj a b → B.Adj (f a) (f b))

def SimpleGraph.Free (A : SimpleGraph α) (B : SimpleGraph β) : Prop := ¬A.IsContained B

-- Distances.

/-- Breadth-first search: the distance to v from the front, through the vertices not yet seen. -/
private def SimpleGraph.distanceTo (G : SimpleGraph V) (v : V) (front unseen : List V) : ENat :=
  if v ∈ front then 0 else if front.isEmpty then ⊤ else
  let parts := unseen.partition fun b => front.any fun a => decide (G.Adj a b)
  SimpleGraph.distanceTo G v parts.1 parts.2 + 1

def SimpleGraph.edist (G : SimpleGraph V) (u v : V) : ENat :=
  match SimpleGraph.vertices V with
  | [] => 0
  | a :: rest => G.distanceTo v [u] (a :: rest)

def SimpleGraph.dist (G : SimpleGraph V) (u v : V) : Nat := ENat.toNat (G.edist u v)

def SimpleGraph.Reachable (G : SimpleGraph V) (u v : V) : Prop := G.edist u v ≠ ⊤

def SimpleGraph.Preconnected (G : SimpleGraph V) : Prop :=
  ∀ u ∈ (SimpleGraph.vertices V).take 1, ∀ v, G.Reachable u v

def SimpleGraph.Connected (G : SimpleGraph V) : Prop := G.Preconnected ∧ Nonempty V

def SimpleGraph.eccent (G : SimpleGraph α) (u : α) : ENat :=
  (SimpleGraph.vertices α).foldl (fun most v => most ⊔ G.edist u v) 0

def SimpleGraph.ediam (G : SimpleGraph α) : ENat :=
  (SimpleGraph.vertices α).foldl (fun most u => most ⊔ G.eccent u) 0

def SimpleGraph.diam (G : SimpleGraph α) : Nat := ENat.toNat G.ediam

def SimpleGraph.radius (G : SimpleGraph α) : ENat :=
  (SimpleGraph.vertices α).foldl (fun least u => least ⊓ G.eccent u) ⊤

def SimpleGraph.center (G : SimpleGraph α) : Set α := {u | G.eccent u = G.radius}

/-- A shortest cycle through an edge is that edge and a shortest way round it. -/
def SimpleGraph.egirth (G : SimpleGraph α) : ENat :=
  let all := SimpleGraph.vertices α
  let through := fun (a b : α) => (G.deleteEdges {Sym2.mk a b}).edist a b + 1
  (all.product all).foldl (fun least e => if G.Adj e.1 e.2 then least ⊓ through e.1 e.2 else least) ⊤

def SimpleGraph.girth (G : SimpleGraph α) : Nat := ENat.toNat G.egirth

def SimpleGraph.IsAcyclic (G : SimpleGraph V) : Prop := G.egirth = ⊤

def SimpleGraph.IsTree (G : SimpleGraph V) : Prop := G.Connected ∧ G.IsAcyclic

/-- Whether a path from a to z passes each of the vertices between, once. -/
private def SimpleGraph.Threads (G : SimpleGraph V) (a : V) (between : List V) (z : V) : Prop :=
  if between.isEmpty then G.Adj a z
  else ∃ b ∈ between, G.Adj a b ∧ SimpleGraph.Threads G b (between.filter fun c => decide (c ≠ b)) z

def SimpleGraph.IsHamiltonian (G : SimpleGraph α) : Prop :=
  match SimpleGraph.vertices α with
  | [] => False
  | [_] => True
  | a :: rest => 2 ≤ rest.length ∧ G.Threads a rest a

-- Walks.

inductive SimpleGraph.Walk {V : Type} (G : SimpleGraph V) : V → V → Type where
  | nil {u : V} : SimpleGraph.Walk G u u
  | cons {u v w : V} (h : G.Adj u v) (p : SimpleGraph.Walk G v w) : SimpleGraph.Walk G u w

def SimpleGraph.Walk.support {G : SimpleGraph V} {u v : V} (p : G.Walk u v) : List V :=
  match p with
  | .nil => [u]
  | .cons _ rest => u :: SimpleGraph.Walk.support rest

def SimpleGraph.Walk.length {G : SimpleGraph V} {u v : V} (p : G.Walk u v) : Nat :=
  match p with
  | .nil => 0
  | .cons _ rest => SimpleGraph.Walk.length rest + 1

def SimpleGraph.Walk.edges {G : SimpleGraph V} {u v : V} (p : G.Walk u v) : List (Sym2 V) :=
  List.zipWith Sym2.mk p.support p.support.tail

def SimpleGraph.Walk.IsTrail {G : SimpleGraph V} {u v : V} (p : G.Walk u v) : Prop := p.edges.Nodup

def SimpleGraph.Walk.IsPath {G : SimpleGraph V} {u v : V} (p : G.Walk u v) : Prop := p.support.Nodup

def SimpleGraph.Walk.IsCircuit {G : SimpleGraph V} {u : V} (p : G.Walk u u) : Prop :=
  p.length ≠ 0 ∧ p.IsTrail

def SimpleGraph.Walk.IsCycle {G : SimpleGraph V} {u : V} (p : G.Walk u u) : Prop :=
  p.IsCircuit ∧ p.support.tail.Nodup

def SimpleGraph.Walk.IsHamiltonian {G : SimpleGraph V} {a b : V} (p : G.Walk a b) : Prop :=
  p.IsPath ∧ ∀ v, v ∈ p.support

def SimpleGraph.Walk.IsHamiltonianCycle {G : SimpleGraph V} {a : V} (p : G.Walk a a) : Prop :=
  p.IsCycle ∧ ∀ v, v ∈ p.support

def SimpleGraph.Walk.IsEulerian {G : SimpleGraph V} {u v : V} (p : G.Walk u v) : Prop :=
  p.IsTrail ∧ ∀ a b, G.Adj a b → Sym2.mk a b ∈ p.edges

-- Further properties and numbers.

def SimpleGraph.IsSubgraph (x y : SimpleGraph V) : Prop := x ≤ y

def SimpleGraph.IsIndContained (G : SimpleGraph V) (H : SimpleGraph W) : Prop :=
  ∃ f : V → W, ∀ a b, a ≠ b → f a ≠ f b ∧ (G.Adj a b ↔ H.Adj (f a) (f b))

def SimpleGraph.IsCycles (G : SimpleGraph V) : Prop :=
  ∀ v, (G.neighborSet v).Nonempty → (G.neighborSet v).ncard = 2

def SimpleGraph.EdgeDisjointTriangles (G : SimpleGraph α) : Prop :=
  ∀ a b, G.Adj a b → (G.commonNeighbors a b).Subsingleton

def SimpleGraph.LocallyLinear (G : SimpleGraph α) : Prop :=
  ∀ a b, G.Adj a b → ∃! c, G.Adj a c ∧ G.Adj b c

def SimpleGraph.IsMaximumClique (G : SimpleGraph α) (s : Finset α) : Prop := G.IsNClique G.cliqueNum s

def SimpleGraph.IsMaximumIndepSet (G : SimpleGraph α) (s : Finset α) : Prop := Gᶜ.IsMaximumClique s

/-- The covers are the complements of the independent sets. -/
def SimpleGraph.vertexCoverNum (G : SimpleGraph V) : ENat :=
  WithTop.some ((SimpleGraph.vertices V).length - G.indepNum)

def SimpleGraph.extremalNumber (n : Nat) {W : Type} (H : SimpleGraph W) : Nat :=
  (Finset.univ.filter fun G : SimpleGraph (Fin n) => H.Free G).sup fun G => G.edgeFinset.card

def SimpleGraph.interedges (G : SimpleGraph α) (s t : Finset α) : Finset (α × α) :=
  (s ×ˢ t).filter fun e => G.Adj e.1 e.2

def SimpleGraph.edgeDensity (G : SimpleGraph α) (s t : Finset α) : ℚ :=
  (G.interedges s t).card / (s.card * t.card)

def SimpleGraph.starGraph (r : V) : SimpleGraph V := SimpleGraph.fromRel fun v _ => v = r

def SimpleGraph.circulantGraph (s : Set G) : SimpleGraph G := SimpleGraph.fromRel fun a b => a - b ∈ s

def SimpleGraph.degMatrix {V : Type} (R : Type) (G : SimpleGraph V) : Matrix V V R :=
  Matrix.diagonal fun v => (G.degree v : R)

def SimpleGraph.lapMatrix {V : Type} (R : Type) (G : SimpleGraph V) : Matrix V V R :=
  G.degMatrix R - G.adjMatrix R

def Sym2.lift (f : {f : α → α → β // ∀ a b, f a b = f b a}) (z : Sym2 α) : β :=
  f.val z.representative.1 z.representative.2

-- Subgraphs.

structure SimpleGraph.Subgraph {V : Type} (G : SimpleGraph V) where
  verts : Set V
  Adj : V → V → Prop
  adj_sub : ∀ v w, Adj v w → G.Adj v w
  edge_vert : ∀ v w, Adj v w → v ∈ verts
  symm : ∀ v w, Adj v w → Adj w v := by aesop

private def SimpleGraph.Subgraph.of {G : SimpleGraph V} (s : Set V) (r : V → V → Prop) : G.Subgraph :=
  ⟨s, r, sorry, sorry, sorry⟩

private def SimpleGraph.Subgraph.top {G : SimpleGraph V} : G.Subgraph := .of Set.univ G.Adj

private def SimpleGraph.Subgraph.bot {G : SimpleGraph V} : G.Subgraph := .of ∅ fun _ _ => False

private def SimpleGraph.Subgraph.le {G : SimpleGraph V} (H K : G.Subgraph) : Prop :=
  H.verts ⊆ K.verts ∧ ∀ v w, H.Adj v w → K.Adj v w

private def SimpleGraph.Subgraph.lt {G : SimpleGraph V} (H K : G.Subgraph) : Prop := H ≤ K ∧ ¬K ≤ H

private def SimpleGraph.Subgraph.max {G : SimpleGraph V} (H K : G.Subgraph) : G.Subgraph :=
  .of (H.verts ∪ K.verts) fun v w => H.Adj v w ∨ K.Adj v w

private def SimpleGraph.Subgraph.min {G : SimpleGraph V} (H K : G.Subgraph) : G.Subgraph :=
  .of (H.verts ∩ K.verts) fun v w => H.Adj v w ∧ K.Adj v w

protected def SimpleGraph.Subgraph.spanningCoe {G : SimpleGraph V} (H : G.Subgraph) : SimpleGraph V :=
  SimpleGraph.of H.Adj

def SimpleGraph.Subgraph.IsSpanning {G : SimpleGraph V} (H : G.Subgraph) : Prop := ∀ v, v ∈ H.verts

def SimpleGraph.Subgraph.IsInduced {G : SimpleGraph V} (H : G.Subgraph) : Prop :=
  ∀ v ∈ H.verts, ∀ w ∈ H.verts, G.Adj v w → H.Adj v w

def SimpleGraph.Subgraph.support {G : SimpleGraph V} (H : G.Subgraph) : Set V := H.spanningCoe.support

def SimpleGraph.Subgraph.neighborSet {G : SimpleGraph V} (H : G.Subgraph) (v : V) : Set V := {w | H.Adj v w}

def SimpleGraph.Subgraph.edgeSet {G : SimpleGraph V} (H : G.Subgraph) : Set (Sym2 V) := H.spanningCoe.edgeSet

def SimpleGraph.Subgraph.degree {G : SimpleGraph V} (H : G.Subgraph) (v : V) : Nat := H.spanningCoe.degree v

def SimpleGraph.Subgraph.induce {G : SimpleGraph V} (H : G.Subgraph) (s : Set V) : G.Subgraph :=
  .of s fun v w => v ∈ s ∧ w ∈ s ∧ H.Adj v w

def SimpleGraph.Subgraph.deleteVerts {G : SimpleGraph V} (H : G.Subgraph) (s : Set V) : G.Subgraph :=
  H.induce (H.verts \ s)

def SimpleGraph.Subgraph.deleteEdges {G : SimpleGraph V} (H : G.Subgraph) (s : Set (Sym2 V)) : G.Subgraph :=
  .of H.verts (H.spanningCoe.deleteEdges s).Adj

protected def SimpleGraph.Subgraph.coe {G : SimpleGraph V} (H : G.Subgraph) : SimpleGraph H.verts :=
  SimpleGraph.of fun v w => H.Adj v.val w.val

protected def SimpleGraph.Subgraph.Connected {G : SimpleGraph V} (H : G.Subgraph) : Prop :=
  H.verts.Nonempty ∧ ∀ v ∈ H.verts, ∀ w ∈ H.verts, H.spanningCoe.Reachable v w

def SimpleGraph.Subgraph.IsMatching {G : SimpleGraph V} (M : G.Subgraph) : Prop :=
  ∀ v ∈ M.verts, ∃! w, M.Adj v w

def SimpleGraph.Subgraph.IsPerfectMatching {G : SimpleGraph V} (M : G.Subgraph) : Prop :=
  M.IsMatching ∧ M.IsSpanning

structure Digraph (V : Type) where
  Adj : V → V → Prop
