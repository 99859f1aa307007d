extends "test_case.gd"


func _run(input: Variant) -> Variant:
	var decisions := []
	for run: Dictionary in input.runs:
		var pacer := TensionEncounterPacer.new(int(run.seed) if run.seed is float else run.seed)
		for stress: float in run.stresses:
			var encounter := pacer.decide_next_encounter(stress)
			decisions.append([encounter.type, encounter.difficulty, encounter.threat, encounter.reward])
			var saved := JSON.stringify(pacer.snapshot())
			pacer = TensionEncounterPacer.new()
			pacer.restore(JSON.parse_string(saved))
	return { "decisions": decisions, "plans": input.plans.map(TensionPlan.read) }
