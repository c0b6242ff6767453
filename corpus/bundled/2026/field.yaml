format: 1

# How this field sorts its papers, and what has been said about it. Everything but the name is optional.
# The papers are in papers.jsonl and their reference lists in references.jsonl. After an edit, run `litgap check`.

name: Execution security of AI coding agents, 2026 edition
edition: "2026"
description: >-
  Research on the boundary between an AI agent's decisions and the machine that carries them out: files, shell,
  network and tools.
scope: >-
  The survey's author searched arXiv and the web for terms such as sandbox, agent harness, access control, TOCTOU and
  Model Context Protocol, and widened the search as he read. He kept papers on the execution layer of language-model
  agents from January 2023 until he wrote, in 2026, and a few foundational ones. He left out broader surveys and
  defences that work only on the model or its prompt, gave each paper one category, and does not claim that the search
  was exhaustive. To his 39 papers this edition adds 189, posted on arXiv from March to August 2026. They come from 370
  that two public daily feeds had kept, and that matched keywords for agents and for security. A model coded the 370
  twice, from titles and abstracts, and a paper was added where both codings included it. The survey
  itself is one of the 189, under systems-security framing. It cites all 39, and so links that category to every other.
caveat: >-
  This edition is a convenience sample, not a systematic search. Its 189 additions to the survey's 39 papers are not the
  survey author's: a model chose and labelled them.

credit:
  title: >-
    The Balkanization of Execution-Security Research for AI Coding Agents: Isolation, Access Control, and
    Time-of-Check-to-Time-of-Use Vulnerabilities
  authors: [Mohammadreza Rashidi]
  date: "2026-07-07"
  url: https://arxiv.org/abs/2607.05743v1
  licence: CC BY 4.0
  note: >-
    The choice of the first 39 papers and of the incidents, the categories, root causes, stages, the affinity score and
    the five gaps are the survey's. The reference lists come from the papers themselves. The other 189 papers with their
    categories, the facets, the citation counts, the tests of the claims, the advice and all wording are litgap's, not
    the author's.
  # The papers that the survey covered. Its claims are about these, whatever is added later.
  papers: [
    "2512.12594", "2512.04367", "2403.04960", "2512.12806", "2605.22781", "2309.15817", "2406.13352", "2411.07781",
    "2403.02691", "2504.00018", "2603.02277", "2510.21236", "2510.11108", "2601.11893", "2602.16708", "2606.22504",
    "2603.20953", "2606.15549", "2604.13536", "2508.17155", "2603.00476", "2506.13538", "2503.23278", "2603.22489",
    "2508.10991", "2512.01295", "2605.24309", "2605.28334", "2501.09674", "2603.14332", "2603.22868", "2502.01822",
    "2509.22097", "2605.18583", "2604.02837", "2302.12173", "2306.05499", "2307.15043", "2401.10019"
  ]

descriptions_by: model-written

# The defects that papers respond to. Two categories are alike when they respond to the same ones.
root_causes:
  - id: RC1
    name: Data mixed with control
    description: Untrusted data and control input are not kept apart, so what an agent reads can act as an order.
  - id: RC2
    name: Checked only once
    description: A check is made once and trusted from then on, although the thing that was checked can change.
  - id: RC3
    name: Allowed but not meant
    description: The mechanism asks whether an action is allowed, not whether anybody wanted it this time.
  - id: RC4
    name: Home-made attackers
    description: A defence is tested only against attackers that its own authors built.

# Where a category's work steps in, in the order of an agent's pipeline.
stages:
  - id: pre-action
    name: Pre-action
    description: Decides whether an action may go ahead.
  - id: at-action
    name: At-action
    description: Confines or checks an action while it runs.
  - id: post-action
    name: Post-action
    description: Records an action so that it can be judged afterwards.
  - id: post-hoc
    name: Post-hoc
    description: Measures, from outside the pipeline, how often agents or their defences fail.

# A primary root cause weighs 1 and a secondary one 0.5. The short name labels the map.
categories:
  - id: isolation
    name: Isolation architectures
    short_name: Isolation
    description: Sandboxes and similar boundaries that limit what an agent can damage, or let the damage be rolled back.
    stage: at-action
    role: mechanism
  - id: escape-benchmarks
    name: Escape and adversarial benchmarks
    short_name: Escape benchmarks
    description: Test suites that count how often an agent leaves its sandbox, runs risky code or is turned by an attacker.
    stage: post-hoc
    role: measurement
    root_causes: {RC4: 1}
  - id: access-control
    name: Access control and capability models
    short_name: Access control
    description: Policies, capabilities and monitors that decide, call by call, which tools and resources an agent may use.
    stage: pre-action
    role: mechanism
    root_causes: {RC2: 1, RC3: 1}
  - id: policy-fragility
    name: Policy enforcement fragility
    short_name: Policy fragility
    description: Studies of how the denylists and permission prompts that people really use fail to hold.
    stage: post-hoc
    role: measurement
    root_causes: {RC3: 0.5, RC4: 1}
  - id: toctou
    name: Time-of-check to time-of-use
    short_name: TOCTOU
    description: Races in which a file or web page changes after an agent has looked at it and before it acts, and their remedies.
    stage: at-action
    role: mechanism
    root_causes: {RC2: 1}
  - id: mcp
    name: MCP-specific threats and defenses
    short_name: MCP threats
    description: Risks in Model Context Protocol servers and clients, such as poisoned tool descriptions, and guards against them.
    stage: post-hoc
    role: measurement
    root_causes: {RC1: 1, RC2: 0.5}
  - id: systems-framing
    name: Systems-security framing
    short_name: Systems framing
    description: Position papers that place agent security in the whole system and its users, not in the model alone.
    role: perspective
  - id: harness-evaluation
    name: Harness-level capability evaluation
    short_name: Harness evaluation
    description: Comparisons of the scaffolds that drive an agent, with the model held fixed.
    stage: post-hoc
    role: measurement
    root_causes: {RC4: 1}
  - id: identity-delegation
    name: Identity and credential delegation
    short_name: Delegation
    description: Credentials that show whom an agent acts for, with what authority, and through which chain of other agents.
    stage: pre-action
    role: mechanism
    root_causes: {RC1: 1}
  - id: provenance
    name: Execution provenance and auditability
    short_name: Provenance
    description: Traces of what an agent did, used to spot runs that stray from its normal behaviour.
    stage: post-action
    role: mechanism
    root_causes: {RC2: 0.5, RC3: 0.5}
  - id: egress-control
    name: Network egress control
    short_name: Egress control
    description: Firewalls that filter what an agent sends to other parties and what it accepts from them.
    stage: at-action
    role: mechanism
    root_causes: {RC1: 0.5, RC3: 1}
  - id: static-analysis
    name: Static analysis of agent-generated code
    short_name: Static analysis
    description: Checks for vulnerabilities in the code that an agent writes.
    stage: post-hoc
    role: measurement
    root_causes: {RC4: 1}
  - id: scope-creep
    name: Scope-creep and overeager-action measurement
    short_name: Scope creep
    description: Counts of how often an agent, with no attacker present, does more than it was asked to.
    stage: post-hoc
    role: measurement
    root_causes: {RC3: 1}
  - id: skill-packaging
    name: Skill and plugin packaging security
    short_name: Skill packaging
    description: Threats that arrive in the skills and plugins which people install into an agent that they trust.
    stage: post-hoc
    role: measurement
    root_causes: {RC1: 1, RC2: 1}
  - id: prompt-injection
    name: Prompt-injection foundations
    short_name: Prompt injection
    description: Early demonstrations that text fed to a language-model application can take control of it.
    role: foundational
    root_causes: {RC1: 1}
  - id: jailbreak
    name: Jailbreak and alignment-attack foundations
    short_name: Jailbreaks
    description: Attacks that make a model produce what it was trained to refuse.
    role: foundational
  - id: safety-awareness
    name: Agent safety-awareness evaluation
    short_name: Safety awareness
    description: Tests of whether a model notices the danger in what an agent is doing.
    stage: post-hoc
    role: measurement
    root_causes: {RC3: 0.5}

# Other ways to sort the papers. All come from coding A; decisions.jsonl notes where coding B differs.
facets:
  - id: contribution
    name: Contribution
    description: >-
      What the paper mainly offers: a defence, a new attack, a benchmark or study, or a point of view. Model-labelled
      from its title and abstract.
    values: [{name: mechanism}, {name: attack}, {name: measurement}, {name: perspective}]
  - id: surface
    name: Surface
    description: One or two places where the harm comes in or is done. Model-labelled from the title and abstract.
    values:
      - {name: shell-files}
      - {name: code}
      - {name: browser-gui}
      - {name: tools}
      - {name: skills}
      - {name: network}
      - {name: memory}
      - {name: other-agents}
  - id: root-causes
    name: Root causes
    description: >-
      The defects, up to two, that the paper itself answers. Model-labelled from the title and abstract. The survey
      gives root causes to categories and not to papers, so its 39 are uncoded.
    values: [{name: RC1}, {name: RC2}, {name: RC3}, {name: RC4}]

# Affinity is the cosine of two categories' root-cause weights, plus the bonus if they share a stage, and at most 1.
scoring:
  affinity: root-causes
  stage_bonus: 0.15
  threshold: 0.4  # a pair without citations is a gap from this affinity up
  min_checked: 4  # a gap with fewer checked chances is thin

# What the survey says, paraphrased. No verdict is stored: `litgap claims` works each out from the citations.
claims:
  - id: gap-1
    title: Isolation and access control are not evaluated against each other
    says: >-
      No isolation paper or access-control paper tests its mechanism against one of the other kind on a shared
      benchmark, so nobody can tell which stops more, or whether they work better together. The abstract says "almost
      never"; section 6.5 adds that the two groups do not cite each other.
    where: section 6.1
    kind: silence
    citing: [isolation]
    cited: [access-control]
    direction: both
    relation: compares-with
    weaker: almost never
    caveat: >-
      A comparison is seen only where a citation has been marked as one. A model read each new citation between the
      two sides in the citing paper's text. A single comparison refutes "never" but leaves "almost never" standing.
    settled_by: Sandboxes and access-control systems run against the same attacks, alone and combined.
  - id: gap-2
    title: Defences are not re-tested against measured policy failure
    says: >-
      Between 69.0% and 98.6% of 1,709 real command denylists were found to be fragile, yet no isolation or
      access-control paper re-tests its own defence against the bypasses that were found.
    where: section 6.2
    kind: silence
    citing: [isolation, access-control]
    cited: [policy-fragility]
    direction: one-way
    relation: evaluates-on
    caveat: >-
      The claim is about what defences are tested on, so only a citation marked as such a test counts against it. A
      defence may also be tested on such bypasses without citing these papers, and one written before a measurement
      appeared could not have used it.
    settled_by: Isolation and access-control defences run against the published denylist bypasses.
  - id: gap-3
    title: TOCTOU and MCP threats are studied apart
    says: >-
      A time-of-check to time-of-use race and a poisoned MCP tool both exploit state that is validated once and acted
      on later, yet no paper on either cites a paper on the other, or uses its vocabulary.
    where: section 6.3
    kind: silence
    citing: [toctou]
    cited: [mcp]
    direction: both
    caveat: Reference lists can test the part about citing, but not the part about vocabulary.
    settled_by: The complete reference list of every paper on both sides.
  - id: gap-4
    title: Every mechanism assumes that the policy is right
    says: >-
      The enforcement mechanisms all take for granted that a trustworthy author wrote the policy correctly. None
      studies policies that are mistaken, contradictory or broader than was meant.
    where: section 6.4
    kind: other
    caveat: This is about what the papers assume, which their citations do not show. The added papers were not read for it.
    settled_by: A reading of each mechanism's threat model, and a study of the mistakes that real policy authors make.
  - id: gap-5
    title: Scope creep is measured but no mechanism addresses it
    says: >-
      A change of prompt wording alone took one agent's rate of unrequested actions from 0.0% to 17.1%. No
      access-control paper cites that measurement, or is built to stop an action that is permitted but unwanted.
    where: section 6.5
    kind: silence
    citing: [access-control]
    cited: [scope-creep]
    direction: one-way
    relation: addresses
    caveat: >-
      The claim is also about what mechanisms do, which citations show only in part. Of the 34 access-control papers
      added here, 9 are model-labelled as answering RC3, an action that is allowed but not meant, although none cites
      a scope-creep measurement. A paper written before a measurement appeared could not have cited it.
    settled_by: >-
      The reference lists of access-control papers written after the measurement, and a replay of its overeager runs
      against their mechanisms.
  - id: highest-scoring
    title: The pairs behind gaps 1 to 3 are among the most alike
    says: >-
      Several of the highest similarity scores belong to the pairs behind gaps 1 to 3: isolation with access control,
      policy fragility with MCP threats, and TOCTOU with MCP threats.
    where: section 6.5 and figure 18
    kind: ranking
    pairs:
      - [isolation, access-control]
      - [policy-fragility, mcp]
      - [toctou, mcp]
    headline: false
    caveat: >-
      The survey does not say how many pairs count as the highest. It argues for the gaps from reading the papers, and
      offers the scores only as a second view.
    settled_by: Each pair's rank under the survey's own score.

incidents:
  - id: CVE-2024-21626
    product: runc
    description: A file descriptor left open to a host directory let a crafted container reach the host's files.
    published: "2024-01-31"
    cvss: 8.6
    cwe: [CWE-403, CWE-668]
    fixed_in: 1.1.12
    category: isolation
  - id: CVE-2025-53773
    product: GitHub Copilot and Visual Studio 2022
    description: An attacker could inject commands through the coding assistant and its editor.
    published: "2025-08-12"
    cvss: 7.8
    cwe: [CWE-77]
    fixed_in: 17.14.12
  - id: CVE-2025-59536
    product: Claude Code
    description: When the agent was started in an untrusted folder, code from that folder could run before the user had agreed to trust it.
    published: "2025-10-03"
    cvss: 8.8
    cwe: [CWE-94]
    fixed_in: 1.0.111
    category: toctou
  - id: CVE-2026-21852
    product: Claude Code
    description: Loading a hostile repository could send out data, API keys included, while the question of trust was still unanswered.
    published: "2026-01-21"
    cvss: 7.5
    cwe: [CWE-522]
    fixed_in: 2.0.65
    category: toctou

# For people who deploy agents. The advice is litgap's reading of the survey's findings, not the author's.
advice:
  - id: layer-defences
    text: Run the agent in a sandbox and under access control, and test the two together.
    why: >-
      A sandbox limits the damage and a policy limits the actions. The survey leaves open whether they complement each
      other, so try your own combination against the attacks that you fear.
    claims: [gap-1]
    categories: [isolation, access-control, escape-benchmarks]
  - id: distrust-denylists
    text: Assume that a command denylist can be bypassed, and never make it the security boundary.
    why: Most of the real denylists that were measured let through another command with the same effect.
    claims: [gap-2]
    root_causes: [RC4]
    categories: [policy-fragility]
  - id: trust-first
    text: Let nothing from a repository run, load or change settings until you have decided to trust it.
    why: Both Claude Code vulnerabilities lay between opening a project and answering the question of trust.
    root_causes: [RC2]
    incidents: [CVE-2025-59536, CVE-2026-21852]
    categories: [toctou, skill-packaging]
  - id: check-at-use
    text: Check files, web pages and MCP tool descriptions again at the moment of acting on them.
    why: Any of them can change after it was approved, and an old check then vouches for something that it never saw.
    claims: [gap-3]
    root_causes: [RC2]
    categories: [toctou, mcp]
  - id: review-policy
    text: Review the policy, and who may write it, as closely as you review the agent.
    why: A monitor enforces a mistaken or over-generous rule as faithfully as a good one.
    claims: [gap-4]
    categories: [access-control, policy-fragility]
  - id: check-intent
    text: Confirm that a permitted action is also one that the user asked for.
    why: Agents take unrequested actions with no attacker present, and a permission check passes them.
    claims: [gap-5]
    root_causes: [RC3]
    categories: [scope-creep, provenance]
