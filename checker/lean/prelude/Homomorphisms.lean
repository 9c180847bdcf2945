-- Maps that preserve operations. The evaluator lists them by taking their proof fields for rules.

structure MulHom (M N : Type) [Mul M] [Mul N] where
  toFun : M → N
  map_mul' : ∀ x y, toFun (x * y) = toFun x * toFun y

private def MulHom.coeFn [Mul M] [Mul N] (f : M →ₙ* N) : M → N := f.toFun

structure AddHom (M N : Type) [Add M] [Add N] where
  toFun : M → N
  map_add' : ∀ x y, toFun (x + y) = toFun x + toFun y

private def AddHom.coeFn [Add M] [Add N] (f : M →ₙ+ N) : M → N := f.toFun

structure NonUnitalRingHom (M N : Type) [NonUnitalNonAssocSemiring M] [NonUnitalNonAssocSemiring N] where
  toFun : M → N
  map_mul' : ∀ x y, toFun (x * y) = toFun x * toFun y
  map_zero' : toFun 0 = 0
  map_add' : ∀ x y, toFun (x + y) = toFun x + toFun y

private def NonUnitalRingHom.coeFn [NonUnitalNonAssocSemiring M] [NonUnitalNonAssocSemiring N] (f : M →ₙ+* N) : M → N := f.toFun

structure MonoidHom (M N : Type) [MulOneClass M] [MulOneClass N] where
  toFun : M → N
  map_one' : toFun 1 = 1
  map_mul' : ∀ x y, toFun (x * y) = toFun x * toFun y

private def MonoidHom.coeFn [MulOneClass M] [MulOneClass N] (f : M →* N) : M → N := f.toFun

def MonoidHom.id (M : Type) [MulOneClass M] : M →* M := ⟨fun x => x, sorry, sorry⟩

def MonoidHom.comp [MulOneClass M] [MulOneClass N] [MulOneClass P] (g : N →* P) (f : M →* N) :
    M →* P := ⟨fun x => g (f x), sorry, sorry⟩

structure AddMonoidHom (M N : Type) [AddZeroClass M] [AddZeroClass N] where
  toFun : M → N
  map_zero' : toFun 0 = 0
  map_add' : ∀ x y, toFun (x + y) = toFun x + toFun y

private def AddMonoidHom.coeFn [AddZeroClass M] [AddZeroClass N] (f : M →+ N) : M → N := f.toFun

def AddMonoidHom.id (M : Type) [AddZeroClass M] : M →+ M := ⟨fun x => x, sorry, sorry⟩

def AddMonoidHom.comp [AddZeroClass M] [AddZeroClass N] [AddZeroClass P] (g : N →+ P) (f : M →+ N) :
    M →+ P := ⟨fun x => g (f x), sorry, sorry⟩

structure RingHom (M N : Type) [NonAssocSemiring M] [NonAssocSemiring N] where
  toFun : M → N
  map_one' : toFun 1 = 1
  map_mul' : ∀ x y, toFun (x * y) = toFun x * toFun y
  map_zero' : toFun 0 = 0
  map_add' : ∀ x y, toFun (x + y) = toFun x + toFun y

private def RingHom.coeFn [NonAssocSemiring M] [NonAssocSemiring N] (f : M →+* N) : M → N := f.toFun

def RingHom.id (M : Type) [NonAssocSemiring M] : M →+* M := ⟨fun x => x, sorry, sorry, sorry, sorry⟩

def RingHom.comp [NonAssocSemiring M] [NonAssocSemiring N] [NonAssocSemiring P] (g : N →+* P) (f : M →+* N) :
    M →+* P := ⟨fun x => g (f x), sorry, sorry, sorry, sorry⟩

def RingHom.toMonoidHom [NonAssocSemiring M] [NonAssocSemiring N] (f : M →+* N) : M →* N :=
  ⟨f.toFun, sorry, sorry⟩

def RingHom.toAddMonoidHom [NonAssocSemiring M] [NonAssocSemiring N] (f : M →+* N) : M →+ N :=
  ⟨f.toFun, sorry, sorry⟩

-- An isomorphism is a homomorphism that is bijective, which is how Lean can be given one too.

inductive MulEquiv (M N : Type) [Mul M] [Mul N] where
  | ofBijective (f : M →ₙ* N) (hf : Function.Bijective f)

private def MulEquiv.coeFn [Mul M] [Mul N] (e : M ≃* N) : M → N :=
  match e with
  | .ofBijective f _ => f

def MulEquiv.refl (M : Type) [Mul M] : M ≃* M := .ofBijective ⟨fun x => x, sorry⟩ sorry

def MulEquiv.symm [Mul M] [Mul N] (e : M ≃* N) : N ≃* M :=
  .ofBijective ⟨fun y => ExistsUnique.witness (e · = y), sorry⟩ sorry

def MulEquiv.trans [Mul M] [Mul N] [Mul P] (e : M ≃* N) (f : N ≃* P) :
    M ≃* P := .ofBijective ⟨fun x => f (e x), sorry⟩ sorry

def MulEquiv.toMonoidHom [MulOneClass M] [MulOneClass N] (e : M ≃* N) : M →* N :=
  ⟨fun x => e x, sorry, sorry⟩

inductive AddEquiv (M N : Type) [Add M] [Add N] where
  | ofBijective (f : M →ₙ+ N) (hf : Function.Bijective f)

private def AddEquiv.coeFn [Add M] [Add N] (e : M ≃+ N) : M → N :=
  match e with
  | .ofBijective f _ => f

def AddEquiv.refl (M : Type) [Add M] : M ≃+ M := .ofBijective ⟨fun x => x, sorry⟩ sorry

def AddEquiv.symm [Add M] [Add N] (e : M ≃+ N) : N ≃+ M :=
  .ofBijective ⟨fun y => ExistsUnique.witness (e · = y), sorry⟩ sorry

def AddEquiv.trans [Add M] [Add N] [Add P] (e : M ≃+ N) (f : N ≃+ P) :
    M ≃+ P := .ofBijective ⟨fun x => f (e x), sorry⟩ sorry

def AddEquiv.toAddMonoidHom [AddZeroClass M] [AddZeroClass N] (e : M ≃+ N) : M →+ N :=
  ⟨fun x => e x, sorry, sorry⟩

inductive RingEquiv (M N : Type) [NonUnitalNonAssocSemiring M] [NonUnitalNonAssocSemiring N] where
  | ofBijective (f : M →ₙ+* N) (hf : Function.Bijective f)

private def RingEquiv.coeFn [NonUnitalNonAssocSemiring M] [NonUnitalNonAssocSemiring N] (e : M ≃+* N) : M → N :=
  match e with
  | .ofBijective f _ => f

def RingEquiv.refl (M : Type) [NonUnitalNonAssocSemiring M] : M ≃+* M := .ofBijective ⟨fun x => x, sorry, sorry, sorry⟩ sorry

def RingEquiv.symm [NonUnitalNonAssocSemiring M] [NonUnitalNonAssocSemiring N] (e : M ≃+* N) : N ≃+* M :=
  .ofBijective ⟨fun y => ExistsUnique.witness (e · = y), sorry, sorry, sorry⟩ sorry

def RingEquiv.trans [NonUnitalNonAssocSemiring M] [NonUnitalNonAssocSemiring N] [NonUnitalNonAssocSemiring P] (e : M ≃+* N) (f : N ≃+* P) :
    M ≃+* P := .ofBijective ⟨fun x => f (e x), sorry, sorry, sorry⟩ sorry

def RingEquiv.toRingHom [NonAssocSemiring M] [NonAssocSemiring N] (e : M ≃+* N) : M →+* N :=
  ⟨fun x => e x, sorry, sorry, sorry, sorry⟩

abbrev MulAut (M : Type) [Mul M] : Type := M ≃* M

private def MulEquiv.one [Mul M] : M ≃* M := MulEquiv.refl M

private def MulEquiv.mul [Mul M] (e f : M ≃* M) : M ≃* M := f.trans e

private def MulEquiv.inv [Mul M] (e : M ≃* M) : M ≃* M := e.symm

private def MulEquiv.pow [Mul M] (e : M ≃* M) (n : Nat) : M ≃* M :=
  .ofBijective ⟨fun x => Nat.iterate e n x, sorry⟩ sorry

def MulAut.conj [Group G] : G →* MulAut G :=
  ⟨fun g => .ofBijective ⟨fun x => g * x * g⁻¹, sorry⟩ sorry, sorry, sorry⟩
