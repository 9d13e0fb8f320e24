# Pickups, deadlines and priorities. LabRider picks the order that is least late.
name: Morning round
world: wards
start: Pharmacy
order: any
end: Pharmacy
deliveries:
  - {to: Ward 1, item: Linen, handover: 3}
  - {to: Lab, item: Samples, from: Ward 2, deadline: 45}
  - {to: Theatre, item: Blood, deadline: 20, priority: 5, handover: 2}
  - {to: Ward 2, item: Insulin, deadline: 30, priority: 2}
