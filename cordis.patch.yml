# The layer that `dsh plugin add` puts on a profile.
- insert:
    - id: deep-research
      name: dsh-deep-research
