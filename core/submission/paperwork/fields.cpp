// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/paperwork/fields.h"

#include "core/base/json.h"
#include "core/submission/layout.h"

#include <nlohmann/json.hpp>

namespace assay::submission {

namespace {

struct FieldGuide {
    std::string_view name;
    std::string_view explanation;
    std::string_view example;
};

constexpr FieldGuide fieldGuides[] = {
    {"division", "The division, as in the name of its folder.", ""},
    {"submitter", "Your organisation, as in the name of its folder.", ""},
    {"status", "available: anyone can buy or rent it. preview: by the next round. rdi: research or internal.", ""},
    {"system_type", "The suite that it enters. This decides which scenarios must be run.", ""},
    {"system_type_detail", "What kind of datacenter or edge system it is.", "on-premise"},
    {"system_name", "The name that the table of results will show.", "Vendor R100 (8x accelerator, runtime)"},
    {"number_of_nodes", "How many machines make up the system, in digits.", "1"},
    {"host_processor_model_name", "The maker and model of the CPU.", "Vendor 9000X"},
    {"host_processors_per_node", "How many CPUs one machine has.", "2"},
    {"host_processor_core_count", "How many cores one CPU has.", "64"},
    {"host_processor_frequency", "The clock rate of the CPU.", "2.4 GHz"},
    {"host_processor_caches", "The sizes of the CPU's caches.", "L2 1 MB per core, L3 256 MB"},
    {"host_processor_interconnect", "What joins the CPUs to each other.", "4 links at 32 GT/s"},
    {"host_memory_capacity", "The main memory of one machine.", "1.5 TB"},
    {"host_memory_configuration", "The number, size and type of its memory modules.", "24x 64 GB DDR5-5600"},
    {"host_storage_capacity", "The size of its storage.", "2x 3.84 TB"},
    {"host_storage_type", "The kind of its storage.", "NVMe SSD"},
    {"host_networking", "The kind and speed of its network.", "Ethernet, 400 Gb/s"},
    {"host_network_card_count", "How many network cards it has, and of which speed.", "2x 400 Gb/s"},
    {"host_networking_topology", "How it is joined to the network.", "one switch"},
    {"accelerators_per_node", "How many accelerators one machine has, in digits; 0 for none.", "8"},
    {"accelerator_model_name", "The maker and model of the accelerator; N/A for none.", "Vendor A1 80GB"},
    {"accelerator_memory_capacity", "The memory of one accelerator; N/A for none.", "80 GB"},
    {"accelerator_memory_configuration", "The type of that memory; N/A for none.", "HBM3"},
    {"accelerator_host_interconnect", "What joins an accelerator to the CPU; N/A for none.", "PCIe Gen5 x16"},
    {"accelerator_interconnect", "What joins the accelerators to each other; N/A for none.", "PCIe Gen5 x16"},
    {"accelerator_interconnect_topology", "The shape of those links.", "all to all"},
    {"accelerator_frequency", "The clock rate of the accelerator.", "1.9 GHz"},
    {"accelerator_on-chip_memories", "The caches and other memory on the accelerator's chip.", "L2 50 MB"},
    {"cooling", "How the system is cooled.", "air"},
    {"framework", "The inference software, with its version.", "Runtime 1.2"},
    {"operating_system", "The operating system, with its version.", "Debian 12"},
    {"other_software_stack", "Drivers and libraries that affect the result, with their versions.", "Driver 1.0"},
    {"hw_notes", "Anything else about the hardware, such as a power limit. It is published.", ""},
    {"sw_notes", "Anything else about the software. It is published.", ""},
    {"is_network", "true if LoadGen ran on another machine than the system under test.", ""},
    {"network_type", "The kind of network between LoadGen and the system.", "Ethernet"},
    {"network_media", "What carries that network.", "fibre"},
    {"network_rate", "Its speed.", "400 Gb/s"},
    {"network_protocol", "The protocol that carries the queries.", "TCP/IP"},
    {"network_topology", "How the two sides are joined.", "direct"},
    {"number_connections", "How many links join the two sides.", "2"},
    {"nic_loadgen", "The model of the network cards on LoadGen's machine.", ""},
    {"number_nic_loadgen", "How many of them it has.", "2"},
    {"net_software_stack_loadgen", "Its network drivers and libraries, with their versions.", ""},
    {"nic_sut", "The model of the network cards in the system under test.", ""},
    {"number_nic_sut", "How many of them it has.", "2"},
    {"net_software_stack_sut", "Its network drivers and libraries, with their versions.", ""},
    {"starting_weights_filename", "The file or address of the weights that you started from.", "model.onnx"},
    {"weight_transformations", "What was done to those weights; none if nothing.", "quantisation, fusion"},
    {"weight_data_types", "The types of the weights as they were run. It is published.", "int8"},
    {"input_data_types", "The types of the inputs as they were given to the model.", "fp32"},
    {"retraining", "Whether the model was trained further.", "no"},
};

FormField guidedField(const std::string& name, bool required)
{
    FormField field{.name = name, .required = required};
    if (const auto* guide = std::ranges::find(fieldGuides, name, &FieldGuide::name); guide != std::end(fieldGuides)) {
        field.explanation = guide->explanation;
        field.example = guide->example;
    }
    return field;
}

} // namespace

std::vector<FormField> systemFields(const Round& round, std::string_view system, bool network)
{
    std::vector<std::string> names = round.requiredSystemFields;
    if (network) {
        std::ranges::copy(round.networkSystemFields, std::back_inserter(names));
    }
    std::vector<FormField> fields;
    fields.reserve(names.size());
    for (const std::string& name : names) {
        FormField& field =
            fields.emplace_back(guidedField(name, std::ranges::count(round.filledSystemFields, name) > 0));
        if (name == "division") {
            field.value = leadingNames(system, 1);
        } else if (name == "submitter") {
            field.value = lastName(leadingNames(system, 2));
        } else if (name == "is_network" && isWithin(system, "network")) {
            field.value = "true";
            field.required = true;
        } else if (name == "status") {
            field.choices = round.systemStatuses;
        } else if (name == "system_type") {
            field.choices = {"datacenter", "edge", "datacenter,edge"};
        }
    }
    return fields;
}

std::vector<FormField> measurementFields(const Round& round)
{
    std::vector<FormField> fields;
    fields.reserve(round.measurementFields.size());
    for (const std::string& name : round.measurementFields) {
        fields.push_back(guidedField(name, true));
    }
    return fields;
}

bool isIdentityField(std::string_view name)
{
    return name == "division" || name == "submitter" || name == "system_name" || name == "is_network";
}

std::string skeletonOf(const std::vector<FormField>& fields)
{
    Json object = Json::object();
    for (const FormField& field : fields) {
        object[field.name] = field.value;
    }
    return formatJson(object, 4);
}

} // namespace assay::submission
